-- When a parked execution next has something to do by the clock, in the steps that it waits for. While one is a wait, that ends at
-- the execution's deadline, as only the matcher knows whether an event came in time. A call that is overdue and still open is in
-- someone's hands, and is looked at again in a second.
create or replace function signalbox.first_timer(p_execution_id uuid, p_steps text[], p_now timestamptz) returns setof timestamptz
language sql stable as $$
    select case when has_wait is not true then least(first, deadline) when (first >= deadline) is not true then first end
    from (select min(case when kind = 'call' and due_at <= p_now then p_now + interval '1 second' else due_at end) as first,
                 bool_or(kind = 'wait') as has_wait,
                 (select due_at from signalbox.execution_deadlines where execution_id = p_execution_id) as deadline
          from signalbox.open_steps where execution_id = p_execution_id and step = any (p_steps)) timers
$$;
