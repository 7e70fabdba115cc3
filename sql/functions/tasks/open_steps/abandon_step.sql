-- For a step whose execution no longer waits for it: its call gets no further attempt, and its child is cancelled.
create or replace function signalbox.abandon_step(p_execution_id uuid, p_step text, p_reason text) returns void
language plpgsql volatile as $$
declare
    v_effect_id bigint;
begin
    update signalbox.calls c set is_abandoned = true
    where execution_id = p_execution_id and step = p_step and (select status <> 'failed' from signalbox.open_effects where effect_id = c.effect_id)
    returning effect_id into v_effect_id;
    perform signalbox.drop_abandoned_calls(array[v_effect_id]) where v_effect_id is not null;
    insert into signalbox.execution_notes (execution_id, what, reason)
    select child_id, 'cancel', p_reason from signalbox.children c
    where parent_id = p_execution_id and step = p_step and (select true from signalbox.execution_outcomes where execution_id = c.child_id) is null;
end
$$;
