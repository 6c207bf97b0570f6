package rollhold;

import java.time.Duration;

/**
 * Notices a call that never ends. Its first limit is in processor time, so a busy machine cannot
 * make a slow but right solution fail. The second is for a call that waits for ever.
 */
final class Watchdog extends Thread {
    private static final int PAUSE_MS = 100;

    private final double workLimit; // seconds
    private final double waitLimit;
    private volatile Object step; // the one that is being obeyed, or null

    Watchdog(double workLimit, double waitLimit) {
        this.workLimit = workLimit;
        this.waitLimit = waitLimit;
    }

    /** Says which step the host has begun, or null once it has answered. */
    void watch(Object step) {
        this.step = step;
    }

    @Override
    public void run() {
        try {
            while (true) {
                Object seen = step;
                sleep(PAUSE_MS);
                if (seen != null && seen == step) { // most calls have long since ended
                    follow(seen);
                }
            }
        } catch (InterruptedException ended) {
            // Nothing is left to watch.
        }
    }

    /** Waits until a slow step is over, or has used up its time. */
    private void follow(Object slow) throws InterruptedException {
        double began = secondsUsed();
        for (int waited = 0; slow == step; waited += PAUSE_MS) {
            if (secondsUsed() - began > workLimit) {
                Host.running.giveUp(new Fault("busy"));
            } else if (waited > 1000 * waitLimit) {
                Host.running.giveUp(new Fault("waiting"));
            }
            sleep(PAUSE_MS);
        }
    }

    private static double secondsUsed() {
        Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        return used.toMillis() / 1000.0;
    }
}
