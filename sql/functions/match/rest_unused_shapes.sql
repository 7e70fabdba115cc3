-- Stops probing and indexing for shapes that no wait uses. The next such wait catches up.
create or replace function signalbox.rest_unused_shapes() returns void
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    perform signalbox.lock_matcher();
    update signalbox.filter_shapes set lookback_from = null
    where lookback_from is not null and id not in (select distinct shape_id from signalbox.event_subscriptions where kind = 'wait');
end
$$;
