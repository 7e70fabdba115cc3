-- Records a failed attempt. The execution runs again after p_retry_in. If that is null it has failed, though with p_has_handler
-- it first takes its on_failure steps.
create or replace function signalbox.fail_job(
    p_execution_id uuid, p_token bigint, p_step text, p_error text, p_retry_in interval, p_has_handler boolean default false)
returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now   timestamptz := signalbox.now();
    v_first signalbox.handled_failures;
    v_open  text[] := '{}';
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    insert into signalbox.execution_errors (execution_id, failed_at, worker, step, error)
    select execution_id, v_now, worker, p_step, p_error from signalbox.jobs where execution_id = p_execution_id;
    perform signalbox.count_step_failure(p_execution_id, p_step);
    if p_retry_in is not null then
        update signalbox.jobs
        set waits_for = 'retry', waiting_since = v_now, step = coalesce(p_step, step), failures = failures + 1, blocked_since = null,
            run_at = greatest(v_now, least(v_now + p_retry_in, (select due_at from signalbox.execution_deadlines where execution_id = p_execution_id))),
            started = true, token = null, worker = null, lease_until = null
        where execution_id = p_execution_id;
        return;
    end if;

    if exists (select from signalbox.open_steps where execution_id = p_execution_id) then
        v_open := signalbox.abandon_open_steps(p_execution_id);
    end if;
    select * into v_first from signalbox.handled_failures where execution_id = p_execution_id;
    if found then
        perform signalbox.end_as_failed(p_execution_id, v_first.step,
                                        concat(v_first.error, '. Then on_failure failed too', ', at ' || p_step, ': ', p_error));
    elsif p_has_handler then
        insert into signalbox.handled_failures values (p_execution_id, v_now, false, p_step, p_error, v_open);
        delete from signalbox.execution_deadlines where execution_id = p_execution_id;
        update signalbox.jobs
        set waits_for = 'worker', waiting_since = null, step = coalesce(p_step, step), run_at = v_now, failures = 0, lost_leases = 0,
            blocked_since = null, started = true, one_by_one = false, token = null, worker = null, lease_until = null
        where execution_id = p_execution_id;
    else
        perform signalbox.end_as_failed(p_execution_id, p_step, p_error);
    end if;
end
$$;
