-- Acts on what a channel's `verify`, with the settings p_verify, has answered. p_answers is an array of
-- {seq, arrived, text}, where `arrived` is null unless the answer can be trusted. p_broken says why the check cannot be.
-- An effect that has been decided or sent again meanwhile, or that someone has locked, is left alone. None is sent again
-- by this more than three times. Returns how many it settled.
create or replace function signalbox.record_answers(p_channel_id integer, p_verify jsonb, p_answers jsonb, p_broken text)
returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_channel signalbox.channel_verifications;
    v_group   record;
    v_settled integer := 0;
begin
    select * into v_channel from signalbox.channel_verifications where id = p_channel_id and settings -> 'verify' = p_verify;
    if not found then
        return 0;
    end if;
    for v_group in
        with answered as materialized (
            select a.*, f.effect_key,
                   case when a.arrived then 'delivered'
                        when not a.arrived and v_channel.resends
                             and (select count(*) from signalbox.effect_decisions
                                  where effect_id = f.id and evidence = 'verify' and decision = 'resend') < 3 then 'resend' end as decision
            from jsonb_to_recordset(p_answers) a(seq bigint, arrived boolean, text text)
            cross join lateral (
                select effect_id as id, (select effect_key from signalbox.effect_ledger where id = effect_id) from signalbox.open_effects
                where effect_id = (select effect_id from signalbox.open_failures where seq = a.seq) and waits_for = 'decision'
                for no key update skip locked) f
        ), noted as (
            update signalbox.open_failures o set answer = a.text, absent = coalesce(not a.arrived, o.absent)
            from answered a where o.seq = any (array[a.seq])
            returning a.*
        )
        select decision, array_agg(effect_key) as keys, jsonb_object_agg(effect_key, text) as details
        from noted where decision is not null group by decision
    loop
        perform signalbox.decide('verify', 'verify', v_group.decision, 'verify', v_group.keys,
                                 case v_group.decision when 'delivered' then 'the receiver says that it arrived'
                                                       else 'the receiver says that it did not arrive' end,
                                 p_verify ->> 'url', v_group.details);
        v_settled := v_settled + cardinality(v_group.keys);
    end loop;

    if p_broken is null then
        delete from signalbox.broken_checks where channel_id = p_channel_id;
    else
        insert into signalbox.broken_checks values (p_channel_id, p_verify, coalesce(v_channel.broken_since, signalbox.now()), p_broken)
        on conflict (channel_id) do update set (verify, since, reason) = (excluded.verify, excluded.since, excluded.reason);
    end if;
    return v_settled;
end
$$;
