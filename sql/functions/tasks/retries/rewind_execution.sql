-- Sets aside the records of an execution that has ended, from p_step on, so that it takes those steps again. What must not
-- happen twice keeps its record: an emit, a wait that took an event, a child that has not failed, and a send that has or may
-- have arrived, whose repeat is suppressed. The earlier steps that it has not taken are skipped.
create or replace function signalbox.rewind_execution(p_id uuid, p_step text, p_by text) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_version integer := (select version_id from signalbox.execution_log where id = p_id);
    v_steps   text[];
begin
    if v_version is not null then
        v_steps := array(select s.step from signalbox.execution_steps s
                         where execution_id = p_id and signalbox.without_rounds(s.step) in (select step from signalbox.steps_from(v_version, p_step) where is_reached));
    else
        v_steps := array(select step from signalbox.execution_steps where execution_id = p_id and strpos(step, ' (before ') = 0
                           and seq >= (select seq from signalbox.execution_steps where execution_id = p_id and step = p_step));
    end if;
    if not exists (select from signalbox.steps_from(v_version, p_step)) and v_steps = '{}'
       and (v_version is not null or p_step is distinct from (select step from signalbox.executions where id = p_id)) then
        raise '% has no step "%" to run from', (select task from signalbox.executions where id = p_id), left(p_step, 80) using errcode = 'SB404';
    end if;

    perform signalbox.record_duplicate_suppression(f.effect_key, p_by, format('retry from %s: already %s', p_step, f.status))
    from signalbox.ledger_rows f
    where f.execution_id = p_id and f.original_key is null and f.step = any (v_steps) and not signalbox.is_unsent(f.id);
    update signalbox.execution_steps s
    set archived = is_again, step = case when is_again then format('%s (before retry %s)', s.step, s.seq) else s.step end
    from (select step, case kind when 'emit' then false when 'wait' then event_id is null
                                 when 'deliver' then (select signalbox.is_unsent(id) from signalbox.effect_ledger
                                                      where effect_key = result #>> '{}') is true
                                 when 'call' then result ->> 'error' is not null when 'invoke' then result ->> 'error' is not null
                                 else true end as is_again
          from signalbox.execution_steps where execution_id = p_id and step = any (v_steps)) judged
    where s.execution_id = p_id and s.step = judged.step;
    delete from signalbox.round_results where execution_id = p_id and step = any (v_steps);
    delete from signalbox.handled_failures where execution_id = p_id;
    delete from signalbox.open_steps where execution_id = p_id;
    insert into signalbox.execution_steps (execution_id, step, kind, started_at, finished_at, result)
    select p_id, step, 'skip', v_now, v_now, 'null' from signalbox.steps_from(v_version, p_step) where is_passed
    on conflict do nothing;
end
$$;
