package planstep.probe.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarFile;
import planstep.probe.Agent;
import planstep.probe.ProbeException;

/**
 * Finds the driver sqlite-jdbc. Debian's build of it loads a native library that only one class loader of a process
 * may hold, and every job has a class loader of its own. So a driver on the class path is preferred to the job's.
 */
public final class SqliteDriver {
    private static final String CLASS_NAME = "org.sqlite.JDBC";
    private static final String CLASS_FILE = "org/sqlite/JDBC.class";
    private static final int OPEN_READONLY = 0x01;
    private static final int OPEN_URI = 0x40;

    private SqliteDriver() {}

    /** Puts the driver on this process's class path, if it is among the jars. */
    public static void shareAmongJobs(List<String> jars) throws IOException {
        for (String path : jars) {
            try (JarFile jar = new JarFile(path)) {
                if (jar.getEntry(CLASS_FILE) != null && !isOnClassPath()) {
                    Agent.addToClassPath(jar);
                }
            }
        }
    }

    static Connection openReadOnly(String path) throws SQLException {
        if (!Files.isReadable(Path.of(path))) {
            throw new ProbeException("Flink's workers cannot read the SQLite database '" + path + "'");
        }
        Properties options = new Properties();
        options.setProperty("open_mode", Integer.toString(OPEN_READONLY | OPEN_URI));
        return load().connect("jdbc:sqlite:" + Path.of(path).toUri(), options);
    }

    private static boolean isOnClassPath() {
        return ClassLoader.getSystemResource(CLASS_FILE) != null;
    }

    private static Driver load() {
        ClassLoader loader =
            isOnClassPath() ? ClassLoader.getSystemClassLoader() : Thread.currentThread().getContextClassLoader();
        try {
            return (Driver) Class.forName(CLASS_NAME, true, loader).getConstructor().newInstance();
        } catch (ReflectiveOperationException missing) {
            throw new ProbeException("to read a SQLite table, Flink needs the jar of the driver sqlite-jdbc");
        }
    }
}
