-- The wait before a paused channel's next trial. It triples with each effect that has been lost to one, so that an
-- outage of an hour costs six.
create or replace function signalbox.backoff(p_first interval, p_trials integer, p_longest interval) returns interval
language sql immutable as $$
    select least(p_first * 3 ^ least(p_trials, 12), greatest(p_first, p_longest))
$$;
