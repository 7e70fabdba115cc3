-- Queues the effects of deliver steps, and returns their keys in order.
create or replace function signalbox.queue_step_effects(p_steps signalbox.step_action[]) returns text[]
language plpgsql volatile as $$
declare
    v_wanted signalbox.wanted_effect[] := signalbox.step_effects(p_steps);
begin
    if cardinality(signalbox.queue_effects(v_wanted)) < cardinality(v_wanted) then
        raise 'an earlier step of this name has sent to this channel: give this one another' using errcode = 'SB400';
    end if;
    return array(select effect_key from unnest(v_wanted));
end
$$;
