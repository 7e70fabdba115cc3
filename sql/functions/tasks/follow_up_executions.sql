-- Acts on the notes and slot checks that others have left, and on rate limits. It waits for no lock: a note whose execution is held stays for
-- the next call. One caller at a time does the work.
create or replace function signalbox.follow_up_executions() returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_after bigint := 0;
    v_notes signalbox.execution_notes[];
    v_ended uuid[];
    v_held  uuid[];
    v_admitted uuid[];
    v_rates boolean := (select seq from signalbox.rate_lines where state = 'new' order by 1 limit 1) is not null
                       or ((select next_at from signalbox.rate_keys order by 1 limit 1) <= signalbox.now()) is true;
begin
    if coalesce((select seq from signalbox.execution_notes order by 1 limit 1),
                (select seq from signalbox.slot_checks order by 1 limit 1)) is null and not v_rates
       or not pg_try_advisory_xact_lock(x'5369676e616c0005'::bigint) then
        return;
    end if;

    -- A cancel leaves notes for the children, and theirs for the next generation.
    for round in 1 .. 20 loop
        select array_agg(n), max(seq) into v_notes, v_after
        from (select * from signalbox.execution_notes where seq > v_after order by seq limit 2000) n;
        exit when v_notes is null;
        v_ended := '{}';
        if exists (select from unnest(v_notes) where what = 'cancel') then
            v_ended := signalbox.carry_out_cancels(array(select n from unnest(v_notes) n where what = 'cancel'));
        end if;
        v_held := signalbox.wake_jobs(array(select execution_id from unnest(v_notes) where what = 'wake'))
                  || signalbox.disarm_executions(array(select execution_id from unnest(v_notes) where what = 'disarm'));
        delete from signalbox.execution_notes
        where seq = any (array(select seq from unnest(v_notes)
                               where case what when 'cancel' then execution_id in (select unnest(v_ended))
                                               else execution_id not in (select unnest(v_held)) end));
    end loop;

    v_admitted := case when v_rates then signalbox.admit_by_rate() else '{}' end;
    if (select seq from signalbox.slot_checks order by 1 limit 1) is not null then
        v_admitted := v_admitted || signalbox.admit_to_slots();
    end if;
    if v_admitted <> '{}' then
        insert into signalbox.execution_notes (execution_id, what) select unnest(signalbox.wake_jobs(v_admitted)), 'wake';
    end if;
end
$$;
