-- Records a finished step that took p_took, and returns its result. If the step is recorded already, as
-- after a lost reply, that result stands.
create or replace function signalbox.record_step(
    p_execution_id uuid, p_token bigint, p_step text, p_kind text, p_result jsonb, p_took interval default '0')
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    if pg_column_size(p_result) >= 512 then
        perform signalbox.check_payload(p_result, 'the result');
    end if;
    perform signalbox.renew_attempts(p_execution_id);
    insert into signalbox.execution_steps (execution_id, started_at, finished_at, step, kind, result)
    values (p_execution_id, v_now - p_took, v_now, p_step, p_kind, p_result)
    on conflict do nothing;
    return case when found then p_result else signalbox.step_result(p_execution_id, p_step) end;
end
$$;
