-- Until when an effect keeps what it belongs to, and why. A failed one that holds up its order_key stays until someone decides.
create or replace function signalbox.hold_of_effect(f signalbox.effect_ledger, p_retention interval)
returns table (until timestamptz, reason text)
language sql stable as $$
    select case when reason = 'recent activity' then coalesce(f.settled_at, f.created_at) + p_retention
                when f.status = 'failed' and f.order_key is null then coalesce(f.settled_at, f.created_at) + greatest(p_retention, '720 hours')
                else 'infinity' end, reason
    from (select case when f.status in ('pending', 'ambiguous', 'failed') then f.status || ' deliveries'
                      when (select read_at is null from signalbox.inbox_messages where effect_id = f.id) then 'unread inbox messages'
                      else 'recent activity' end as reason offset 0) why
$$;
