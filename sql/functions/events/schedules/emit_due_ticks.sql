-- Emits up to p_limit of the ticks that a schedule, which the caller has locked, has due, and returns how many. Of those that
-- were missed, `last` has the latest, `all` the latest 1,000, and `skip` none that is two minutes old.
create or replace function signalbox.emit_due_ticks(s signalbox.schedule_states, p_now timestamptz, p_limit integer) returns integer
language plpgsql volatile as $$
declare
    v_before timestamptz := s.next_at - interval '1 second';
    v_due    timestamptz[] := array(select tick from signalbox.ticks(
        s.settings, case s.settings ->> 'missed' when 'skip' then greatest(v_before, p_now - interval '2 minutes') else v_before end,
        p_now, case s.settings ->> 'missed' when 'all' then 1000 else 1 end, true) tick order by tick);
    v_count  integer := least(cardinality(v_due), p_limit);
    v_event  uuid;
begin
    for i in 1 .. v_count loop
        v_event := signalbox.emit_tick(s, v_due[i]);
    end loop;
    update signalbox.schedule_states
    set next_at = coalesce(v_due[v_count + 1], signalbox.next_tick(settings, p_now)), planned_at = p_now,
        last_at = coalesce(v_due[v_count], last_at), last_event_id = coalesce(v_event, last_event_id),
        (missed_from, missed_until) = (
            select coalesce(min(s.next_at), missed_from), coalesce(min(tick), missed_until)
            from signalbox.ticks(settings, v_before, coalesce(v_due[1] - interval '1 second', p_now), 1, true) tick)
    where name = s.name;
    return v_count;
end
$$;
