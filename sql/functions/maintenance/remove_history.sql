-- Deletes events, executions and effects with all that hangs on them. The caller has locked them.
create or replace function signalbox.remove_history(p_event_ids uuid[], p_execution_ids uuid[], p_effect_ids bigint[]) returns void
language plpgsql volatile as $$
declare
    v_batches bigint[];
begin
    perform signalbox.remove_effects(p_effect_ids);
    delete from signalbox.inbox_messages where effect_id = any (p_effect_ids);
    with removed as (delete from signalbox.feed_messages where effect_id = any (p_effect_ids) returning channel_id, position)
    insert into signalbox.feed_tails as t select channel_id, max(position) from removed group by 1 order by 1
    on conflict (channel_id) do update set removed_to = greatest(t.removed_to, excluded.removed_to);

    delete from signalbox.execution_log where id = any (p_execution_ids);
    delete from signalbox.execution_outcomes where execution_id = any (p_execution_ids);
    delete from signalbox.execution_steps where execution_id = any (p_execution_ids);
    delete from signalbox.open_steps where execution_id = any (p_execution_ids);
    delete from signalbox.round_results where execution_id = any (p_execution_ids);
    delete from signalbox.handled_failures where execution_id = any (p_execution_ids);
    delete from signalbox.children where child_id = any (p_execution_ids);
    delete from signalbox.children where parent_id = any (p_execution_ids);
    delete from signalbox.execution_retries where execution_id = any (p_execution_ids);
    delete from signalbox.execution_errors where execution_id = any (p_execution_ids);

    perform signalbox.remove_from_lookback(p_event_ids);
    delete from signalbox.event_subjects where event_id = any (p_event_ids);
    delete from signalbox.alerts where event_id = any (p_event_ids);
    delete from signalbox.debounced_events where event_id = any (p_event_ids);
    delete from signalbox.dedupe_hit_log where event_id = any (p_event_ids);
    delete from signalbox.replay_log where event_id = any (p_event_ids);
    delete from signalbox.dispatch_failures where event_id = any (p_event_ids);
    with removed as (delete from signalbox.event_log where id = any (p_event_ids) returning seq)
    select array(select distinct seq - seq % 1000 from removed) into v_batches;
    delete from signalbox.dispatched_batches b
    where batch = any (v_batches) and (select true from signalbox.batch_event_ids(b.emitted_at, b.batch) limit 1) is null;
end
$$;
