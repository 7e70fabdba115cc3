-- Queues the effects of the deliver steps among these actions. Returns the actions, with the key of each effect.
create or replace function signalbox.deliver_for_steps(p_actions signalbox.step_action[]) returns signalbox.step_action[]
language plpgsql volatile as $$
declare
    v_steps  signalbox.step_action[] := array(select a from unnest(p_actions) a where kind = 'deliver');
    v_wanted signalbox.wanted_effect[] := signalbox.step_effects(v_steps);
begin
    if cardinality(signalbox.queue_effects(v_wanted)) < cardinality(v_wanted) then
        raise 'an earlier step of this name has sent to this channel: give this one another' using errcode = 'SB400';
    end if;
    -- A step that is recorded alone expects nothing.
    if cardinality(p_actions) = 1 and p_actions[1].key is null then
        p_actions[1].key := v_wanted[1].effect_key;
    elsif array(select effect_key from unnest(v_wanted)) <> array(select key from unnest(v_steps)) then
        raise 'a channel or the task has another name now' using errcode = 'SB400';
    end if;
    return p_actions;
end
$$;
