-- Emits the ticks that are due, and returns how many schedules had any. The lock on a schedule's row makes each tick happen
-- once. One call emits about 100, so that catching up after an outage fits into a short statement_timeout.
create or replace function signalbox.run_schedules() returns integer
language plpgsql volatile as $$
declare
    v_now      timestamptz := signalbox.now();
    v_schedule signalbox.schedule_states;
    v_room     integer := 100;
    v_count    integer := 0;
begin
    for v_schedule in select * from signalbox.schedule_states where next_at <= v_now order by next_at limit 100 for update skip locked loop
        v_room := v_room - signalbox.emit_due_ticks(v_schedule, v_now, v_room);
        v_count := v_count + 1;
        exit when v_room = 0;
    end loop;
    return v_count;
end
$$;
