-- Keeps the counters "effects.<status>" and the problems equal to the ledger, and adds to "delivered", "ambiguous" and
-- "failed", which only grow. The subject is the channel's id. "routed" counts by route.
-- Whatever changes a status thereby also moves a digest's members,
-- wakes the execution that made a call, and has the next effect of an order_key looked for.
create or replace function signalbox.count_effects() returns trigger
language plpgsql volatile as $$
declare
    v_added   bigint[];
    v_removed bigint[];
    v_digests bigint[];
begin
    if tg_op = 'INSERT' then
        with counted as (
            insert into signalbox.counter_deltas
            select signalbox.now(), count(*), 'effects.' || status, channel_id::text from new_rows group by status, channel_id
            union all
            select signalbox.now(), count(*), 'routed', route from new_rows where route is not null group by route
        ), ordered as (
            insert into signalbox.order_checks (channel_id, order_key)
            select distinct channel_id, order_key from new_rows where order_key is not null
        )
        select array_agg(id) into v_added from new_rows where status in ('ambiguous', 'failed');
    elsif tg_op = 'DELETE' then
        with counted as (
            insert into signalbox.counter_deltas
            select signalbox.now(), -count(*), 'effects.' || status, channel_id::text from old_rows group by status, channel_id
        ), ordered as (
            insert into signalbox.order_checks (channel_id, order_key)
            select distinct channel_id, order_key from old_rows where order_key is not null and status in ('pending', 'ambiguous', 'failed')
        )
        select array_agg(id) into v_removed from old_rows where status in ('ambiguous', 'failed');
    -- Claims and renewals, which leave every effect pending, change none of this.
    elsif exists (select from new_rows where status <> 'pending' union all select from old_rows where status <> 'pending') then
        with changes as not materialized (
            select id, status, channel_id, order_key, digest_size, 1 as delta from new_rows
            union all
            select id, status, channel_id, order_key, digest_size, -1 from old_rows
        ), counted as (
            insert into signalbox.counter_deltas
            select signalbox.now(), net.delta, metric, net.channel_id::text
            from (select status, channel_id, sum(delta) as delta from changes group by status, channel_id having sum(delta) <> 0) net,
                 unnest(array['effects.' || status,
                              case when net.delta > 0 and status in ('delivered', 'ambiguous', 'failed') then status end]) metric
            where metric is not null
        ), answered as (
            insert into signalbox.execution_notes (execution_id, what)
            select execution_id, 'wake' from new_rows where is_call and status in ('delivered', 'failed', 'discarded')
            returning signalbox.wake_workers()
        ), moved as materialized (
            select id, status, status in ('ambiguous', 'failed') as is_failure, sum(delta) as delta, min(channel_id) as channel_id,
                   min(order_key) as order_key, max(digest_size) as digest_size
            from changes where status in ('ambiguous', 'failed') or order_key is not null or digest_size is not null
            group by id, status having sum(delta) <> 0
        ), ordered as (
            insert into signalbox.order_checks (channel_id, order_key)
            select distinct channel_id, order_key from moved where order_key is not null
        )
        select array_agg(id) filter (where is_failure and delta > 0), array_agg(id) filter (where is_failure and delta < 0),
               array_agg(id) filter (where digest_size > 1 and delta > 0)
        into v_added, v_removed, v_digests from moved;
    end if;

    if v_removed is not null then
        perform signalbox.remove_failures(v_removed, null);
    end if;
    if v_added is not null then
        perform signalbox.add_failed_effects(v_added);
    end if;
    if v_digests is not null then
        perform signalbox.share_fate(v_digests);
    end if;
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.effect_ledger
    referencing new table as new_rows execute function signalbox.count_effects();
create or replace trigger count_updated after update on signalbox.effect_ledger
    referencing old table as old_rows new table as new_rows execute function signalbox.count_effects();
create or replace trigger count_deleted after delete on signalbox.effect_ledger
    referencing old table as old_rows execute function signalbox.count_effects();
