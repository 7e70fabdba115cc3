-- What the effect with the key $1 sent in the attempt with the token $2. Without one: in its last attempt, or for one
-- that is pending or was never tried, in its next. A suppressed row shows the effect that it would have repeated, and a
-- member of a digest that digest.
select m.effect_key, m.event_id, m.type, m.happened_at, m.payload, m.metadata, m.members, m.alert_key, m.is_resolution, v.kind,
       case when former.effect_id is null then m.template else former.template end as template,
       case when former.effect_id is null then m.message else former.message end as message,
       case when former.effect_id is null then m.data else former.data end as data,
       signalbox.settings_of_send(v.id, case when a.token is not null then a.body_version_id
                                             when f.unclear_since is not null then f.body_version_id end) as settings
from signalbox.ledger_rows asked
left join lateral (select * from signalbox.ledger_rows where effect_key = asked.original_key offset 0) original on true
cross join lateral (select * from signalbox.ledger_rows
                    where id = coalesce(original.digest_id, original.id, asked.digest_id, asked.id) offset 0) f
join signalbox.effect_contents m on m.id = f.id
left join lateral (
    select * from signalbox.effect_attempts
    where effect_id = f.id and (token = $2 or $2::bigint is null and f.status <> 'pending') order by token desc, late limit 1) a on true
left join lateral (select * from signalbox.former_contents where effect_id = f.id and until_token >= a.token
                   order by until_token limit 1) former on true
join signalbox.channel_versions v on v.id = coalesce(a.version_id, (select version_id from signalbox.channels where id = f.channel_id))
where asked.effect_key = $1
