-- Cancels the executions and discards the effects among these copies that go whole. The caller holds them.
create or replace function signalbox.end_erased_work(p_copies signalbox.descendant[], p_by text) returns void
language plpgsql volatile as $$
declare
    c_why constant text := 'its data was erased';
    v_ids record;
begin
    select array_agg(execution_id) filter (where execution_id is not null) as executions, array_agg(effect_id) as effects
    into v_ids from signalbox.whole_copies(p_copies);
    perform signalbox.decide(p_by, null, 'discard', 'operator', signalbox.lock_effects(
        array(select effect_key from signalbox.effect_ledger where id = any (v_ids.effects)), '{pending,failed,ambiguous}'), c_why);
    perform signalbox.cancel_executions(array(
        select id from unnest(v_ids.executions) id where (select true from signalbox.execution_outcomes where execution_id = id) is null), p_by, c_why);
    perform signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where execution_id = any (v_ids.executions)));
    perform signalbox.remove_failures(null, v_ids.executions);
end
$$;
