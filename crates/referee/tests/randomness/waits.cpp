// Waits in each way, after reading the clock that the way uses. It fails if a wait ends early, by a clock that is never shifted.
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <ctime>
#include <future>
#include <mutex>
#include <thread>

using namespace std::chrono;

static const milliseconds WAIT(20);

static double true_ms() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static timespec deadline(clockid_t clock) {
    timespec end;
    clock_gettime(clock, &end);
    long nanoseconds = end.tv_nsec + 20000000;
    return {end.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

#define WAITS(...)                                            \
    {                                                         \
        double start = true_ms();                             \
        __VA_ARGS__;                                          \
        if (true_ms() - start < 15) {                         \
            std::fputs("too early: " #__VA_ARGS__, stderr);   \
            return 1;                                         \
        }                                                     \
    }

int main() {
    std::mutex mutex;
    std::unique_lock<std::mutex> lock(mutex);
    std::condition_variable never;
    std::promise<int> promise;
    std::future<int> future = promise.get_future();
    sem_t empty;
    sem_init(&empty, 0, 0);
    timespec end;
    uint64_t ticks;

    for (clockid_t clock : {CLOCK_REALTIME, CLOCK_MONOTONIC}) {
        WAITS(end = deadline(clock), clock_nanosleep(clock, TIMER_ABSTIME, &end, nullptr))
        int timer = timerfd_create(clock, 0);
        WAITS(itimerspec times{{}, deadline(clock)}; timerfd_settime(timer, TFD_TIMER_ABSTIME, &times, nullptr);
              if (read(timer, &ticks, sizeof ticks) < 0) return 2)
    }
    WAITS(end = deadline(CLOCK_REALTIME), sem_timedwait(&empty, &end))
    WAITS(for (auto last = steady_clock::now() + WAIT; steady_clock::now() < last;) {})
    WAITS(for (auto last = system_clock::now() + WAIT; system_clock::now() < last;) {})
    WAITS(for (clock_t first = clock(); clock() - first < CLOCKS_PER_SEC / 50;) {})
    WAITS(std::this_thread::sleep_until(steady_clock::now() + WAIT))
    WAITS(std::this_thread::sleep_until(system_clock::now() + WAIT))
    WAITS(never.wait_for(lock, WAIT, [] { return false; }))
    WAITS(never.wait_until(lock, system_clock::now() + WAIT, [] { return false; }))
    WAITS(future.wait_for(WAIT))
    WAITS(future.wait_until(system_clock::now() + WAIT))

    timeval now;
    gettimeofday(&now, nullptr);
    time_t second = time(nullptr);
    if (second - now.tv_sec > 1 || second < now.tv_sec || system_clock::to_time_t(system_clock::now()) - second > 1) return 3;
    while (time(nullptr) == second) std::this_thread::sleep_for(WAIT);
    if (kill(getpid(), 0) != 0) return 4;
    std::puts("1");
}
