-- All that follows when effects are made, moved or removed: counters, the next of an order_key or a line, the execution
-- that waits for a call, fallbacks, problems, and the engine's own events.
create or replace function signalbox.follow_effects(p_changes signalbox.effect_change[]) returns void
language plpgsql volatile as $$
declare
    v_troubled   bigint[];
    v_untroubled bigint[];
    v_announced  bigint[];
begin
    perform signalbox.count_effects(p_changes);
    with changes as not materialized (
        select * from unnest(p_changes) where status is distinct from was
    ), ordered as (
        insert into signalbox.order_checks (channel_id, order_key, line)
        select distinct channel_id, order_key, line from changes where order_key is not null or line is not null
    ), answered as (
        insert into signalbox.execution_notes (execution_id, what)
        select execution_id, 'wake' from signalbox.calls
        where effect_id = any (array(select effect_id from changes where status in ('delivered', 'failed', 'discarded')))
        returning signalbox.wake_workers()
    )
    select array_agg(effect_id) filter (where status in ('ambiguous', 'failed')),
           array_agg(effect_id) filter (where was in ('ambiguous', 'failed')),
           array_agg(effect_id) filter (where status in ('ambiguous', 'failed') and not is_member and cause not in ('reopen', 'restore'))
    into v_troubled, v_untroubled, v_announced from changes;

    if (select true from signalbox.fallbacks order by effect_id limit 1) then
        perform signalbox.follow_fallbacks(p_changes);
    end if;
    if v_untroubled is not null then
        perform signalbox.remove_failures(v_untroubled, null);
    end if;
    if v_troubled is not null then
        perform signalbox.add_failed_effects(v_troubled);
    end if;
    if v_announced is not null then
        perform signalbox.announce_effects(v_announced);
    end if;
end
$$;
