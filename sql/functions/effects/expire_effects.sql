-- Gives up on effects that are still unsent when they expire, and returns how many they are. One that may have arrived
-- is ambiguous and not discarded. No claim takes them meanwhile.
create or replace function signalbox.expire_effects() returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now     timestamptz := signalbox.now();
    v_count   integer;
    v_doubted bigint[];
begin
    -- A database that has gone back in time cannot know what is unsent.
    if not signalbox.may_send() then
        return 0;
    end if;
    with expired as (
        update signalbox.effect_ledger f
        set status = case when unclear_since is null then 'discarded' else 'ambiguous' end, token = token + 1, settled_at = v_now,
            settled_by = case when unclear_since is null then 'expires' end,
            reason = format(case when unclear_since is null then 'it expired: it was still unsent after %s'
                                 else 'an attempt may have arrived, and it expired after %s before another could tell' end,
                            (select settings ->> 'expires' from signalbox.channels where id = f.channel_id))
        where id = any (array(select id from signalbox.effect_ledger where expires_at <= v_now and status = 'pending' and owner is null
                              order by expires_at limit 5000 for no key update skip locked))
        returning id, status
    )
    select count(*), array_agg(id) filter (where status = 'ambiguous') into v_count, v_doubted from expired;
    perform signalbox.announce_effects(v_doubted) where v_doubted is not null;
    return v_count;
end
$$;
