-- Stores periods that have begun, passing over nulls, and removes some that no event can fall into any more.
create or replace function signalbox.store_throttle_periods(p_periods signalbox.throttle_periods[]) returns void
language plpgsql volatile as $$
declare
    -- The batch under way has left the queue, and its later events may be still to come.
    v_before timestamptz := least(signalbox.now(), signalbox.dispatch_horizon(), (select min(began_at) from unnest(p_periods)));
begin
    insert into signalbox.throttle_periods select * from unnest(p_periods) where key is not null
    on conflict (channel_id, route, key) do update set (began_at, ends_at, sent_key) = (excluded.began_at, excluded.ends_at, excluded.sent_key);
    delete from signalbox.throttle_periods
    where ctid = any (array(select ctid from signalbox.throttle_periods where ends_at < v_before
                            order by ends_at limit 2 * (select count(key) from unnest(p_periods))));
end
$$;
