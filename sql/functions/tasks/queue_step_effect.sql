-- queue_step_effects for one step.
create or replace function signalbox.queue_step_effect(
    p_execution_id uuid, p_step text, p_channel text, p_message text, p_data jsonb, p_is_call boolean)
returns text
language plpgsql volatile as $$
declare
    v_step signalbox.step_action;
begin
    select p_execution_id, case when p_is_call then 'call' else 'deliver' end, p_step, p_channel, p_message, p_data
    into v_step.execution_id, v_step.kind, v_step.step, v_step.name, v_step.message, v_step.value;
    perform signalbox.wake_workers();
    return (signalbox.queue_step_effects(array[v_step]))[1];
end
$$;
