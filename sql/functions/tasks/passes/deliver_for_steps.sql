-- Queues the effects of the deliver steps among these actions. Returns the actions, with the key of each effect.
create or replace function signalbox.deliver_for_steps(p_actions signalbox.step_action[]) returns signalbox.step_action[]
language plpgsql volatile as $$
declare
    v_steps  signalbox.step_action[] := array(select a from unnest(p_actions) a where kind = 'deliver');
    v_wanted signalbox.wanted_effect[] := signalbox.step_effects(v_steps);
    v_ids    bigint[] := signalbox.queue_effects(v_wanted);
begin
    -- A key that is taken is this very step's only if its execution has been retried from before it.
    if cardinality(v_ids) < cardinality(v_wanted) and (
        select bool_and(retry.retried_by is not null and f.step = w.step and signalbox.send_step_again(f.id, w, retry.retried_by))
        from unnest(v_wanted) w
        cross join lateral (select * from signalbox.effect_ledger where effect_key = w.effect_key offset 0) f
        left join lateral (select retried_by from signalbox.execution_retries
                           where execution_id = w.execution_id and from_step is not null order by id desc limit 1) retry on true
        where f.id <> all (v_ids)) is not true then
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
