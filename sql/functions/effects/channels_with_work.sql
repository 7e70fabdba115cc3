-- The channels that have an effect for a worker, now or later. It skips through their index, so an idle channel costs nothing.
create or replace function signalbox.channels_with_work() returns setof integer
language sql stable as $$
    with recursive found(id) as (
        select 0
        union all
        select (select channel_id from signalbox.open_effects where waits_for = 'worker' and channel_id > found.id
                order by channel_id, due_at limit 1)
        from found where id is not null
    )
    select id from found where id > 0
$$;
