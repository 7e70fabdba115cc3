-- An execution has taken all its on_failure steps, and now fails with the error for which it took them.
create or replace function signalbox.finish_handling(p_execution_id uuid, p_token bigint) returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_failure signalbox.handled_failures;
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    update signalbox.handled_failures set is_done = true where execution_id = p_execution_id returning * into v_failure;
    perform signalbox.end_as_failed(p_execution_id, v_failure.step, v_failure.error);
end
$$;
