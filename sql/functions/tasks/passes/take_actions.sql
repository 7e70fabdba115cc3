-- Carries out the actions of executions whose jobs the caller holds. Those of one execution are in their order, and one
-- that ends its pass is last.
--   step      value as its result, took                 wait      value as [{event, filter}], span, flag: only later,
--   emit      name, value, metadata, and either a                 and a branch if the job is to stay
--             dedupe_key, or run and its id as key      sleep     span, or value as its calendar
--   deliver   name, value, message, the key that is     call      as deliver but for the key, span, flag: continues
--             expected, keeps_order, branch             invoke    name, value, span, flag: continues
--   start     name, value, the child's id as key        answer    value, with which an open step is recorded
--   round     step of the loop, value as its state,     deadline  span
--             steps                                     arm       value as [{event, filter}]
--   result    step of the loop, round, value            park      name of what it waits for, steps
--   complete  value
create or replace function signalbox.take_actions(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_kinds text[] := array(select distinct kind from unnest(p_actions));
begin
    if 'deadline' = any (v_kinds) then
        perform signalbox.set_deadlines(p_actions);
    end if;
    if 'answer' = any (v_kinds) then
        perform signalbox.close_steps(p_actions);
    end if;
    if v_kinds && '{step,result}' then
        perform signalbox.check_payload(value, 'the result') from unnest(p_actions)
        where kind in ('step', 'result') and pg_column_size(value) >= 512;
    end if;
    if 'emit' = any (v_kinds) then
        p_actions := signalbox.emit_for_steps(p_actions);
    end if;
    if 'deliver' = any (v_kinds) then
        p_actions := signalbox.deliver_for_steps(p_actions);
    end if;
    if 'start' = any (v_kinds) then
        perform signalbox.start_child(a) from unnest(p_actions) a where kind = 'start';
    end if;
    if v_kinds && '{step,emit,deliver,start}' then
        perform signalbox.add_steps(array(
            select row(execution_id, (select task_id from signalbox.jobs where execution_id = a.execution_id), step,
                       case kind when 'start' then 'invoke' else kind end, v_now - coalesce(took, '0'), v_now,
                       case kind when 'step' then coalesce(value, 'null') when 'start' then jsonb_build_object('id', key, 'status', 'started')
                                 else to_jsonb(key) end, null, null)::signalbox.finished_step
            from unnest(p_actions) a where kind in ('step', 'emit', 'deliver', 'start')));
    end if;
    if 'result' = any (v_kinds) then
        insert into signalbox.round_results
        select execution_id, round, step, coalesce(value, 'null') from unnest(p_actions) where kind = 'result' on conflict do nothing;
    end if;
    if 'round' = any (v_kinds) then
        perform signalbox.finish_round(a) from unnest(p_actions) a where kind = 'round';
    end if;
    if v_kinds && '{sleep,call,invoke}' then
        perform signalbox.open_steps_for(p_actions);
    end if;
    if v_kinds && '{wait,arm}' then
        perform signalbox.begin_waits(array(select a from unnest(p_actions) a where kind in ('wait', 'arm')));
    end if;
    if 'park' = any (v_kinds) then
        perform signalbox.park_jobs(array(select a from unnest(p_actions) a where kind = 'park'));
    end if;
    if 'complete' = any (v_kinds) then
        perform signalbox.complete_jobs(array_agg(execution_id), array_agg(token), array_agg(value))
        from unnest(p_actions) where kind = 'complete';
    end if;
    if not v_kinds <@ '{step,answer,result,round,complete}' then
        perform signalbox.wake_workers();
    end if;
end
$$;
