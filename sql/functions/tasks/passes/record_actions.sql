-- Records what one execution has done so far. After a lost reply it can be repeated.
create or replace function signalbox.record_actions(p_execution_id uuid, p_token bigint, p_actions jsonb) returns void
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    perform signalbox.hold_job(p_execution_id, p_token), signalbox.renew_attempts(p_execution_id);
    perform signalbox.take_actions(array(
        select a from jsonb_populate_recordset(null::signalbox.step_action, p_actions) a
        where a.kind not in ('emit', 'deliver') or signalbox.step_result(p_execution_id, a.step) is null));
end
$$;
