-- Queues an effect and records the step in one transaction. Returns the effect key as JSON.
create or replace function signalbox.deliver_step(
    p_execution_id uuid, p_token bigint, p_step text, p_channel text, p_message text, p_data jsonb)
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_step signalbox.step_action;
begin
    perform signalbox.hold_job(p_execution_id, p_token), signalbox.wake_workers();
    select p_execution_id, 'deliver', p_step, p_channel, p_message, p_data
    into v_step.execution_id, v_step.kind, v_step.step, v_step.name, v_step.message, v_step.value;
    return coalesce(signalbox.step_result(p_execution_id, p_step), signalbox.record_step(
        p_execution_id, p_token, p_step, 'deliver', to_jsonb((signalbox.queue_step_effects(array[v_step]))[1])));
end
$$;
