import java.time.Duration;

/**
 * Notices a call that never ends. It counts processor time and not the clock, so a busy machine
 * cannot make a slow but right solution fail.
 */
final class Watchdog extends Thread {
    private static final int PAUSE_MS = 100;

    private final double limit; // seconds
    private final Runnable giveUp;
    private volatile Object request; // the one that is being answered, or null

    Watchdog(double limit, Runnable giveUp) {
        this.limit = limit;
        this.giveUp = giveUp;
    }

    /** Says which request the host has begun, or null once it has answered. */
    void watch(Object request) {
        this.request = request;
    }

    @Override
    public void run() {
        try {
            while (true) {
                Object seen = request;
                sleep(PAUSE_MS);
                if (seen != null && seen == request) { // most calls have long since ended
                    follow(seen);
                }
            }
        } catch (InterruptedException ended) {
            // Nothing is left to watch.
        }
    }

    /** Waits until a slow request is answered, or has used up its time. */
    private void follow(Object slow) throws InterruptedException {
        double began = secondsUsed();
        while (slow == request) {
            if (secondsUsed() - began > limit) {
                giveUp.run();
            }
            sleep(PAUSE_MS);
        }
    }

    private static double secondsUsed() {
        Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        return used.toMillis() / 1000.0;
    }
}
