-- begin_waits for one running execution.
create or replace function signalbox.begin_wait(
    p_execution_id uuid, p_token bigint, p_step text, p_event_name text, p_filter jsonb, p_timeout interval, p_only_later boolean)
returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_wait signalbox.step_action;
begin
    select p_execution_id, p_step, p_event_name, p_filter, p_timeout, p_only_later
    into v_wait.execution_id, v_wait.step, v_wait.name, v_wait.value, v_wait.span, v_wait.flag;
    perform signalbox.hold_job(p_execution_id, p_token), signalbox.begin_waits(array[v_wait]);
end
$$;
