-- Starts a child the first time, and parks the job while that is live. Then it records {id, result}. It raises if the
-- child has failed or was cancelled. A cancel needs the job that the caller holds, so it finds every child.
create or replace function signalbox.invoke_step(a signalbox.step_action) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_child   uuid := (select child_id from signalbox.children where parent_id = a.execution_id and step = a.step);
    v_outcome signalbox.execution_outcomes;
    v_step    signalbox.finished_step;
begin
    v_child := coalesce(v_child, signalbox.start_child(a));
    select * into v_outcome from signalbox.execution_outcomes where execution_id = v_child;
    if not found then
        perform signalbox.suspend_jobs(array[a], 'child');
        return;
    elsif v_outcome.state <> 'completed' then
        raise 'its child % (%) %', a.name, v_child,
            case v_outcome.state when 'failed' then 'failed: ' else 'was ' end || v_outcome.error using errcode = 'SB400';
    end if;
    a.took := v_now - (select created_at from signalbox.execution_log where id = v_child);
    select * into v_step from signalbox.finished_step_of(a, jsonb_build_object('id', v_child, 'result', v_outcome.result), v_now);
    perform signalbox.check_payload(v_step.result, 'the result') where pg_column_size(v_step.result) >= 512;
    v_step.reached_seq := signalbox.reached_seq(v_child);
    perform signalbox.add_steps(array[v_step]);
end
$$;
