package planstep.probe;

/** Says which of a request's statements failed. */
final class StatementException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int position;

    StatementException(int position, Throwable cause) {
        super(cause);
        this.position = position;
    }
}
