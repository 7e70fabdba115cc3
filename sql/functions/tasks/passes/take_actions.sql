-- Carries out the actions of executions whose jobs the caller holds. Those of one execution are in their order, and one
-- that ends its pass is last.
--   step      value as its result, took                            wait      value as [{event, filter}], span,
--   emit      name, value, metadata, and either a dedupe_key,                flag: only later
--             or run and the event's id as key                     arm       value as [{event, filter}]
--   deliver   name, value, message, and the key that is expected   sleep     span
--   round     step of the loop, value as its state, steps          invoke    name, value
--   call      name, value, message, flag: continues                complete  value
create or replace function signalbox.take_actions(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_kinds text[] := array(select distinct kind from unnest(p_actions));
begin
    if 'step' = any (v_kinds) then
        perform signalbox.check_payload(value, 'the result') from unnest(p_actions)
        where kind = 'step' and pg_column_size(value) >= 512;
    end if;
    if 'emit' = any (v_kinds) then
        p_actions := signalbox.emit_for_steps(p_actions);
    end if;
    if 'deliver' = any (v_kinds) then
        p_actions := signalbox.deliver_for_steps(p_actions);
    end if;
    if v_kinds && '{step,emit,deliver,sleep}' then
        perform signalbox.add_steps(array(
            select s from unnest(p_actions) a, signalbox.finished_step_of(
                a, case a.kind when 'step' then coalesce(a.value, 'null') else to_jsonb(a.key) end, v_now) s
            where a.kind in ('step', 'emit', 'deliver', 'sleep')));
    end if;
    if v_kinds && '{round,call,invoke}' then
        perform case a.kind when 'round' then signalbox.finish_round(a) when 'call' then signalbox.call_step(a)
                            else signalbox.invoke_step(a) end
        from unnest(p_actions) a where a.kind in ('round', 'call', 'invoke');
    end if;
    if 'sleep' = any (v_kinds) then
        perform signalbox.suspend_jobs(array(select a from unnest(p_actions) a where kind = 'sleep'), 'time');
    end if;
    if v_kinds && '{wait,arm}' then
        perform signalbox.begin_waits(array(select a from unnest(p_actions) a where kind in ('wait', 'arm')));
    end if;
    if 'complete' = any (v_kinds) then
        perform signalbox.complete_jobs(array_agg(execution_id), array_agg(token), array_agg(value))
        from unnest(p_actions) where kind = 'complete';
    end if;
    perform signalbox.wake_workers();
end
$$;
