-- The counter deltas for some attempts with one outcome and code. They end in channel_history.
create or replace function signalbox.attempt_counts(p_outcome text, p_code integer, p_count bigint, p_total interval, p_slowest interval)
returns table (metric text, delta bigint)
language sql stable as $$
    values (concat('attempts.', p_outcome, '.', p_code), p_count),
           ('attempts.ms', greatest(signalbox.milliseconds(p_total), 0)),
           ('attempts.slowest', greatest(signalbox.milliseconds(p_slowest), 0))
$$;
