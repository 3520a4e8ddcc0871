package planstep.probe.run;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.JobClient;
import planstep.probe.Answers;

/** Reports a job's state when it changes, and sends on the rows of a job that yields them slowly. */
final class JobWatch implements AutoCloseable {
    private static final long PERIOD_MILLIS = 250;
    private static final long PATIENCE_SECONDS = 5;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final JobClient job;
    private final Answers answers;
    private JobStatus reported;

    JobWatch(JobClient job, Answers answers, Runnable flushRows) {
        this.job = job;
        this.answers = answers;
        report(JobStatus.CREATED);
        timer.scheduleWithFixedDelay(this::poll, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        timer.scheduleWithFixedDelay(flushRows, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** The first state in which a job has ended is the last to be reported. */
    synchronized void report(JobStatus state) {
        if (state != reported && (reported == null || !reported.isGloballyTerminalState())) {
            reported = state;
            answers.send("state", "state", state.name(), "job", job.getJobID().toString());
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void poll() {
        try {
            JobStatus state = job.getJobStatus().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (!timer.isShutdown()) {
                report(state);
            }
        } catch (ExecutionException | TimeoutException | IllegalStateException unknown) {
            // Reading the result fails too, and tells why.
            return;
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }
}
