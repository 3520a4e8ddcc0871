package planstep.probe;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import planstep.probe.run.ActiveJob;
import planstep.probe.run.RunCommand;

/** Answers the request files that it is given. README.md has the protocol. */
public final class Main {
    private static final int FAILED = 1;
    private static final int STOPPED = 2;
    private static final long STACK_BYTES = 64L << 20;
    private static final long LONGEST_EXIT_MILLIS = 15_000;

    private Main() {}

    public static void main(String[] requests) {
        Answers answers = new Answers(new FileOutputStream(FileDescriptor.out));
        // Connectors and functions may print, and must not do so into the answers.
        System.setOut(System.err);
        System.getProperties().putIfAbsent("org.apache.logging.log4j.level", "OFF");
        Runtime.getRuntime().addShutdownHook(new Thread(ActiveJob::cancel));
        startDaemon(() -> {
            awaitEndOfInput();
            answers.close();
            exit(STOPPED);
        });
        // Calcite recurses deeply on long conditions.
        new Thread(null, () -> exit(answerAll(requests, answers)), "planstep", STACK_BYTES).start();
    }

    private static int answerAll(String[] requests, Answers answers) {
        int status = 0;
        for (String file : requests) {
            try {
                answer(Request.read(Path.of(file)), answers);
            } catch (Exception | Error failure) {
                answers.sendError(failure);
                status = FAILED;
            }
        }
        return status;
    }

    private static void answer(Request request, Answers answers) throws Exception {
        if (!Agent.isAttached()) {
            throw new ProbeException("the probe must be started with -javaagent and its own jar");
        }
        Agent.openJdkToFlink();
        Agent.sendTracesTo(null);
        switch (request.command()) {
            case "trace": TraceCommand.answer(request, answers); break;
            case "run": RunCommand.answer(request, answers); break;
            default: throw new ProbeException("the probe has no command '" + request.command() + "'");
        }
    }

    private static void awaitEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException closed) {
            return;
        }
    }

    /** Lets Flink delete its temporary files, but does not wait on it for ever. */
    private static void exit(int status) {
        startDaemon(() -> {
            try {
                Thread.sleep(LONGEST_EXIT_MILLIS);
            } catch (InterruptedException ignored) {
                Thread.currentThread().interrupt();
            }
            Runtime.getRuntime().halt(status);
        });
        ActiveJob.cancel();
        System.exit(status);
    }

    private static void startDaemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }
}
