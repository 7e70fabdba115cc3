-- Deletes subscriptions with their constraints and ranges, and returns those that were still there. The caller has locked the waits.
create or replace function signalbox.unsubscribe(p_ids bigint[]) returns setof signalbox.event_subscriptions
language plpgsql volatile as $$
begin
    return query
    with removed as (
        delete from signalbox.event_subscriptions where id = any (p_ids) returning *
    ), constraints_removed as (
        delete from signalbox.event_subscription_constraints c
        using removed r
        where c.probe = any (r.probes) and c.subscription_id = any (array[r.id])
    ), ranges_removed as (
        delete from signalbox.wait_ranges where subscription_id = any (p_ids) and (select pg_relation_size('signalbox.wait_ranges') > 0)
    )
    select * from removed;
end
$$;
