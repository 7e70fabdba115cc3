-- Emits the ticks that are due, and returns how many schedules had any. The lock on a schedule's row makes each tick happen
-- once. Of those that were missed, `last` emits the latest, `all` the latest 1,000, and `skip` none that is two minutes old.
create or replace function signalbox.run_schedules() returns integer
language plpgsql volatile as $$
declare
    v_now      timestamptz := signalbox.now();
    v_schedule signalbox.schedule_states;
    v_ticks    timestamptz[];
    v_tick     timestamptz;
    v_event    uuid;
    v_before   timestamptz;
    v_count    integer := 0;
begin
    for v_schedule in select * from signalbox.schedule_states where next_at <= v_now order by next_at limit 100 for update skip locked loop
        v_before := v_schedule.next_at - interval '1 second';
        v_ticks := array(select tick from signalbox.ticks(
            v_schedule.settings,
            case v_schedule.settings ->> 'missed' when 'skip' then greatest(v_before, v_now - interval '2 minutes') else v_before end,
            v_now, case v_schedule.settings ->> 'missed' when 'all' then 1000 else 1 end, true) tick order by tick);
        v_event := null;
        foreach v_tick in array v_ticks loop
            v_event := signalbox.emit_tick(v_schedule, v_tick);
        end loop;

        update signalbox.schedule_states
        set next_at = signalbox.next_tick(settings, v_now), planned_at = v_now,
            last_at = coalesce(v_ticks[cardinality(v_ticks)], last_at), last_event_id = coalesce(v_event, last_event_id),
            (missed_from, missed_until) = (
                select coalesce(min(v_schedule.next_at), missed_from), coalesce(min(tick), missed_until)
                from signalbox.ticks(settings, v_before, coalesce(v_ticks[1] - interval '1 second', v_now), 1, true) tick)
        where name = v_schedule.name;
        v_count := v_count + 1;
    end loop;
    return v_count;
end
$$;
