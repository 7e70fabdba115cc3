-- Starts a child the first time, and parks the job while that is live, returning null. Then it records and returns
-- {id, result}. It raises if the child has failed or was cancelled.
create or replace function signalbox.invoke_step(p_execution_id uuid, p_token bigint, p_step text, p_task text, p_input jsonb)
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now     timestamptz := signalbox.now();
    v_result  jsonb;
    v_child   uuid;
    v_parent  record;
    v_task    signalbox.tasks;
    v_outcome signalbox.execution_outcomes;
begin
    -- As in call_step. A cancel needs the same lock, so it finds every child.
    perform signalbox.hold_job(p_execution_id, p_token);
    v_result := signalbox.step_result(p_execution_id, p_step);
    if v_result is not null then
        return v_result;
    end if;

    select child_id into v_child from signalbox.children where parent_id = p_execution_id and step = p_step;
    if not found then
        select * into v_task from signalbox.tasks where (name = p_task or p_task = any (former_names)) and not removed;
        if not found then
            raise 'there is no task "%" to invoke', left(p_task, 80) using errcode = 'SB404';
        end if;
        perform signalbox.check_emit(p_task, p_input, null, null);
        v_parent := signalbox.count_descendant(p_execution_id, p_task || ' was not invoked');
        v_child := signalbox.new_id(v_now);
        insert into signalbox.execution_log (id, created_at, since_at, since_seq, task_id, version_id, queue, input, metadata, depth, engine_born, root_id)
        values (v_child, v_now, v_now, signalbox.reached_seq(p_execution_id), v_task.id, v_task.version_id, v_task.queue, p_input,
                v_parent.metadata, v_parent.depth + 1, v_parent.engine_born, v_parent.root_id);
        insert into signalbox.children values (v_child, p_execution_id, p_step);
        perform signalbox.add_jobs(array[v_child], false), signalbox.wake_workers();
    end if;

    select * into v_outcome from signalbox.execution_outcomes where execution_id = v_child;
    if not found then
        perform signalbox.park_job(p_execution_id, true);
        return null;
    elsif v_outcome.state <> 'completed' then
        raise 'its child % (%) %', p_task, v_child, case v_outcome.state when 'failed' then 'failed: ' else 'was ' end || v_outcome.error
            using errcode = 'SB400';
    end if;
    v_result := signalbox.record_step(p_execution_id, p_token, p_step, 'invoke', jsonb_build_object('id', v_child, 'result', v_outcome.result),
                                      v_now - (select created_at from signalbox.execution_log where id = v_child));
    update signalbox.execution_steps set reached_seq = signalbox.reached_seq(v_child)
    where execution_id = p_execution_id and not archived and step = p_step;
    return v_result;
end
$$;
