-- Queues an effect and records the step in one transaction. Returns the effect key as JSON.
create or replace function signalbox.deliver_step(
    p_execution_id uuid, p_token bigint, p_step text, p_channel text, p_message text, p_data jsonb)
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    return coalesce(signalbox.step_result(p_execution_id, p_step), signalbox.record_step(p_execution_id, p_token, p_step, 'deliver',
        to_jsonb(signalbox.queue_step_effect(p_execution_id, p_step, p_channel, p_message, p_data, p_is_call => false))));
end
$$;
