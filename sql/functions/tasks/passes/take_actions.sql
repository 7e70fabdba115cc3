-- Carries out the actions of executions whose jobs the caller holds. Those of one execution are in their order, and one
-- that ends its pass is last.
--   emit      name, value, metadata, run, and the event's id as key     wait     name, value as filter, span, flag: only later
--   deliver   name, value, message, and the effect's key                choice   value as [{event, filter}], span, flag
--   round     step of the loop, value as its state, steps               sleep    span
--   call      name, value, message, flag: continues                     arm      value as [{event, filter}]
--   invoke    name, value                                               complete value
create or replace function signalbox.take_actions(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now    timestamptz := signalbox.now();
    v_kinds  text[] := array(select distinct kind from unnest(p_actions));
    v_action signalbox.step_action;
begin
    if 'emit' = any (v_kinds) then
        perform signalbox.emit_for_steps(array(select a from unnest(p_actions) a where kind = 'emit'));
    end if;
    if 'deliver' = any (v_kinds) then
        if signalbox.queue_step_effects(array(select a from unnest(p_actions) a where kind = 'deliver'))
           <> array(select key from unnest(p_actions) where kind = 'deliver') then
            raise 'a channel or the task has another name now' using errcode = 'SB400';
        end if;
    end if;
    if v_kinds && '{emit,deliver,sleep}' then
        insert into signalbox.execution_steps (execution_id, started_at, finished_at, step, kind, result)
        select execution_id, v_now, v_now + coalesce(span, '0'), step, kind, to_jsonb(key)
        from unnest(p_actions) where kind in ('emit', 'deliver', 'sleep');
    end if;

    if v_kinds && '{round,choice,arm,call,invoke}' then
        for v_action in select * from unnest(p_actions) where kind in ('round', 'choice', 'arm', 'call', 'invoke') loop
            perform signalbox.take_lone_action(v_action);
        end loop;
    end if;
    if 'sleep' = any (v_kinds) then
        update signalbox.jobs j
        set run_at = v_now + a.span, failures = 0, lost_leases = 0, blocked_since = null, one_by_one = false,
            started = true, token = null, worker = null, lease_until = null
        from unnest(p_actions) a where a.kind = 'sleep' and j.execution_id = any (array[a.execution_id]);
    end if;
    if 'wait' = any (v_kinds) then
        perform signalbox.begin_waits(array(select a from unnest(p_actions) a where kind = 'wait'));
    end if;
    if 'complete' = any (v_kinds) then
        with finished as (
            delete from signalbox.jobs j using unnest(p_actions) a
            where a.kind = 'complete' and j.execution_id = any (array[a.execution_id])
            returning j.execution_id, j.task_id, a.value
        )
        insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, result)
        select execution_id, v_now, task_id, 'completed', value from finished;
    end if;
    perform signalbox.wake_workers();
end
$$;
