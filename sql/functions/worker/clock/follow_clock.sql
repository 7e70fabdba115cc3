-- Called by workers about twice a second: notices that the clock has been set back, and restarts the timers. With
-- p_thorough it does that anyway, as the clock may have been away and back while no worker ran. p_after_step says
-- that it was set back just now, when transactions with the old time may still have been open.
-- Returns by how much the clock went back, or null.
create or replace function signalbox.follow_clock(p_thorough boolean, p_after_step boolean) returns interval
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    -- First, so that another worker's later reading is not taken for a step.
    v_last    bigint := pg_sequence_last_value('signalbox.last_clock_reading');
    v_reading bigint := date_part('epoch', signalbox.now()) * 1000;
    v_stepped boolean := coalesce(v_last > v_reading + 100, false);
begin
    if v_stepped or p_thorough then
        perform signalbox.restart_timers(v_stepped or p_after_step);
    end if;
    if v_stepped then
        perform setval('signalbox.last_clock_reading', v_reading);
        return (v_last - v_reading) * interval '1 ms';
    end if;
    perform signalbox.note_clock();
    return null;
end
$$;
