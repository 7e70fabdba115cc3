-- The schedules that were set at run time and whose events would be about someone.
create or replace function signalbox.schedules_about(p_kind text, p_value text) returns setof signalbox.schedule_states
language sql stable as $$
    select s.* from signalbox.schedule_states s join signalbox.subject_paths p on p.kind = p_kind and p.event_name = s.settings ->> 'emit'
    where s.origin = 'run_time' and p_value in (select signalbox.subject_values(s.settings -> 'payload', p.path))
$$;
