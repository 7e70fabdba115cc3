-- Operator: says what a database is that may have gone back in time, and lets it send again. `restored` catches up and
-- doubts what may have been sent. `moved` vouches that nothing was lost. Returns how many effects became ambiguous.
create or replace function signalbox.adopt_database(p_as text, p_note text, p_by text default null) returns bigint
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp set lock_timeout = '10s' as $$
declare
    v_reason text := signalbox.hold_reason();
    v_count  bigint := 0;
begin
    if (p_as in ('restored', 'moved')) is not true then
        raise 'a database is adopted as restored or as moved, not as "%"', left(p_as, 80) using errcode = 'SB400';
    end if;
    perform signalbox.check_note(p_note);
    if p_as = 'moved' then
        update signalbox.lineage set era = gen_random_uuid() where v_reason is not null;
        perform signalbox.take_as_own() where v_reason is not null;
    else
        perform signalbox.lock_to_define('dispatch');
        if (select paused and depth > 0 from signalbox.queue_status where name = 'internal') then
            raise 'events are still queued, and would send what may have been sent: resume the queue internal first' using errcode = 'SB409';
        end if;
        while signalbox.run_matcher(1000) >= 1000 loop
        end loop;
        v_count := signalbox.doubt_open_work();
    end if;
    perform signalbox.audit(p_by, 'adopt', 'as ' || p_as, p_note, jsonb_build_object('held_for', v_reason, 'ambiguous', v_count)),
            signalbox.wake_workers();
    return v_count;
end
$$;
