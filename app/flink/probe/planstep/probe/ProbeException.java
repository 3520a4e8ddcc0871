package planstep.probe;

/** A failure whose message is written for the user. */
public final class ProbeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ProbeException(String message) {
        super(message);
    }

    /** The reason is kept as a suppressed exception, since the innermost cause is what the user is told. */
    public ProbeException(String message, Throwable reason) {
        super(message + ": " + Causes.lineOf(reason));
        addSuppressed(reason);
    }
}
