package planstep.probe;

import java.lang.reflect.Field;
import java.util.Arrays;

/** Reads what Flink and Calcite keep to themselves. */
public final class PrivateFields {
    private PrivateFields() {}

    public static Field find(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException missing) {
            throw new IllegalStateException("this Flink has no " + owner.getSimpleName() + "." + name, missing);
        }
    }

    public static Object read(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Of the holder's class, or of the nearest superclass that has it. */
    public static Object readInherited(String name, Object holder) {
        Class<?> owner = holder.getClass();
        while (owner.getSuperclass() != Object.class
            && Arrays.stream(owner.getDeclaredFields()).noneMatch(field -> field.getName().equals(name))) {
            owner = owner.getSuperclass();
        }
        return read(owner, name, holder);
    }

    public static Object read(Class<?> owner, String name, Object holder) {
        return read(find(owner, name), holder);
    }
}
