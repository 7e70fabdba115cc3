-- Remembers how far the clock has come. The functions that schedule work call it, so that even a moment ahead is noticed.
create or replace function signalbox.note_clock() returns void
language plpgsql volatile as $$
declare
    v_reading bigint := date_part('epoch', signalbox.now()) * 1000;
begin
    if v_reading > coalesce(pg_sequence_last_value('signalbox.last_clock_reading'), 0) + 100 then
        perform setval('signalbox.last_clock_reading', v_reading);
    end if;
end
$$;
