package planstep.probe.run;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.internal.TableResultInternal;
import planstep.probe.ProbeException;

/** The job that must not outlive the probe. */
public final class ActiveJob {
    private static final long PATIENCE_SECONDS = 7;
    /** Held while a job is on its way to the cluster, and cannot be cancelled yet. */
    private static final ReentrantLock SUBMITTING = new ReentrantLock();

    private static volatile JobClient job;
    private static volatile boolean exiting;

    private ActiveJob() {}

    /** Cancels the job, and lets no other start. */
    public static void cancel() {
        exiting = true;
        try {
            if (SUBMITTING.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                SUBMITTING.unlock();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        release(true);
    }

    static TableResultInternal submit(Supplier<TableResultInternal> submission) {
        SUBMITTING.lock();
        try {
            if (exiting) {
                throw new ProbeException("the probe was stopped");
            }
            TableResultInternal result = submission.get();
            job = result.getJobClient().orElse(null);
            return result;
        } finally {
            SUBMITTING.unlock();
        }
    }

    static synchronized void release(boolean mayStillRun) {
        JobClient client = job;
        job = null;
        try {
            if (client != null && mayStillRun) {
                client.cancel().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
        } catch (ExecutionException | TimeoutException | IllegalStateException endedOrOutOfReach) {
            return;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
