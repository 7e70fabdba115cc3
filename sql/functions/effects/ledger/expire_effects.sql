-- Gives up on effects that are still unsent when they expire, and returns how many they are. No claim takes them meanwhile.
create or replace function signalbox.expire_effects() returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now     timestamptz := signalbox.now();
    v_count   integer := 0;
    v_channel record;
begin
    -- A database that has gone back in time cannot know what is unsent.
    if not signalbox.may_send() then
        return 0;
    end if;
    for v_channel in
        select (select settings ->> 'expires' from signalbox.channels where id = channel_id) as expires, array_agg(effect_id) as ids
        from (select channel_id, effect_id from signalbox.open_effects where expires_at <= v_now and settled_at is null and owner is null
              order by expires_at limit 5000 for no key update skip locked) expired
        group by channel_id
    loop
        perform signalbox.give_up_effects(v_channel.ids, 'expiry', format('it expired: it was still unsent after %s', v_channel.expires),
                                          format('it expired after %s before another could tell', v_channel.expires));
        v_count := v_count + cardinality(v_channel.ids);
    end loop;
    return v_count;
end
$$;
