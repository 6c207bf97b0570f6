"""The pacer's timers, on a clock that moves only when a test waits."""


class Clock:
    def __init__(self):
        self.now, self._timers = 0, []

    def timer(self, parent, action):
        """Stands in for `kit.timer`."""
        self._timers.append(_Timer(self, action))
        return self._timers[-1]

    def advance(self, ms):
        self.now += ms
        for timer in self._timers:
            if timer.isActive() and timer.due <= self.now:
                timer.stop()
                timer.action()


class _Timer:
    def __init__(self, clock, action):
        self.clock, self.action, self.due = clock, action, None

    def start(self, ms):
        self.due = self.clock.now + ms

    def stop(self):
        self.due = None

    def isActive(self):
        return self.due is not None
