-- Gives a worker up to 100 ambiguous effects to ask about for each channel with `verify`, except those in p_busy.
-- Each is put off first, for twice as long as the last time, so a crash costs one question and needs no lease.
-- `delivered` has up to two ids that certainly arrived: one from before these effects, and the latest old enough.
create or replace function signalbox.claim_questions(p_busy integer[])
returns table (channel_id integer, channel text, settings jsonb, questions jsonb, delivered jsonb)
language plpgsql volatile set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now     timestamptz := signalbox.now();
    v_channel signalbox.channel_verifications;
    v_first   bigint;
begin
    for v_channel in select * from signalbox.channel_verifications where id <> all (p_busy) and signalbox.may_send() loop
        with claimed as (
            update signalbox.open_failures
            set asked = asked + 1,
                ask_from = v_now + least(greatest(v_channel.ask_after, '1 second') * 2 ^ least(asked, 20), '10 minutes') - v_channel.ask_after
            where seq = any (array(
                select seq from signalbox.open_failures
                where subject_id = v_channel.id and ask_from between v_now - v_channel.ask_for - v_channel.ask_after and v_now - v_channel.ask_after
                  and at > v_now - v_channel.ask_for
                order by ask_from limit 100 for no key update skip locked))
            returning seq, effect_id
        )
        select jsonb_agg(jsonb_build_object(
                   'seq', seq, 'id', (select signalbox.delivery_id(effect_key) from signalbox.effect_ledger where id = effect_id))),
               min(effect_id)
        into questions, v_first from claimed;
        continue when questions is null;

        return query
        select v_channel.id, v_channel.name::text, v_channel.settings, questions,
               coalesce(jsonb_agg(distinct signalbox.delivery_id(known.effect_key)), '[]')
        from unnest(array[v_first, 9223372036854775807]) before
        cross join lateral (
            select (select effect_key from signalbox.effect_ledger where id = effect_id)
            from (select * from signalbox.effect_outcomes o
                  where status = 'delivered' and channel_id >= v_channel.id and (channel_id, effect_id) < (v_channel.id, before)
                    and (select true from signalbox.digest_members where effect_id = o.effect_id) is null
                  order by channel_id desc, effect_id desc limit 50) recent
            -- Not on a person's word, which may be wrong.
            where cause in ('attempt', 'verify', 'receipt')
            order by settled_at > v_now - v_channel.ask_after, effect_id desc limit 1) known;
    end loop;
end
$$;
