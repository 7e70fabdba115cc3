-- Until when each thing that has come of an event keeps it, and why. History stays for the retention after its last
-- activity, a failure for 30 days, and what is open or unread for ever. An execution that may run again also keeps the
-- events that its waits took. An open alert stays for 90 days.
create or replace function signalbox.holds_on_event(p_event_id uuid, p_retention interval)
returns table (until timestamptz, reason text)
language sql stable as $$
    select h.* from signalbox.effect_ledger f, signalbox.hold_of_effect(f.id, p_retention) h where f.event_id = p_event_id
    union all
    select h.* from signalbox.execution_log x, signalbox.hold_of_execution(x.id, p_retention) h where x.event_id = p_event_id
    union all
    select case when completed then s.finished_at + p_retention else 'infinity' end,
           case when completed then 'recent activity' else 'executions that took them' end
    from signalbox.execution_steps s,
         lateral (select (select state from signalbox.execution_outcomes where execution_id = s.execution_id) = 'completed' as completed) o
    where s.event_id = p_event_id
    union all
    select 'infinity', 'debounces' from signalbox.debounces where event_id = p_event_id
    union all
    select opened_at + interval '2160 hours', 'open alerts' from (select * from signalbox.alerts where event_id = p_event_id offset 0) a
    where resolved_by is null
    union all
    select max(replayed_at) + p_retention, 'recent activity' from signalbox.replay_log where event_id = p_event_id
$$;
