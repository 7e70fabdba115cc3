-- Queues the effects of call steps. A step that has called before takes that call up again, or if its execution has been
-- retried and the call certainly did not arrive, makes it anew.
create or replace function signalbox.begin_calls(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_first  signalbox.step_action[] := array(
        select a from unnest(p_actions) a where (select true from signalbox.calls where execution_id = a.execution_id and step = a.step) is null);
    v_former record;
    v_ids    bigint[] := '{}';
begin
    for v_former in
        select a as action, c as call from unnest(p_actions) a,
               lateral (select c from signalbox.calls c where execution_id = a.execution_id and step = a.step offset 0) former
        where cardinality(v_first) < cardinality(p_actions)
    loop
        perform signalbox.take_up_call(v_former.action, v_former.call);
    end loop;
    if v_first <> '{}' then
        v_ids := signalbox.queue_effects(signalbox.step_effects(v_first));
    end if;
    if cardinality(v_ids) < cardinality(v_first) then
        raise 'an earlier step of this name has sent to this channel: give this one another' using errcode = 'SB400';
    end if;
    insert into signalbox.calls (execution_id, step, effect_id, failure_is_handled)
    select execution_id, step, v_ids[ordinality], flag from unnest(v_first) with ordinality;
    -- A mute has answered these already.
    insert into signalbox.execution_notes (execution_id, what)
    select execution_id, 'wake' from unnest(v_first) with ordinality a
    where (select true from signalbox.open_effects where effect_id = v_ids[a.ordinality]) is null;
end
$$;
