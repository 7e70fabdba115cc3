-- How far an execution has come among the events: to its own, or to the last that it or a finished child has taken.
-- That does not depend on when a worker got to it, so a child's waits look back to there.
create or replace function signalbox.reached_seq(p_execution_id uuid) returns bigint
language sql stable as $$
    select greatest((select since_seq from signalbox.execution_log where id = p_execution_id),
                    (select max(coalesce(reached_seq, (select seq from signalbox.event_log where id = event_id)))
                     from signalbox.execution_steps where execution_id = p_execution_id and not archived and kind <> 'cancel'))
$$;
