-- What the effect with the key $1 sent in the attempt with the token $2. Without one: in its last attempt, or for one
-- that is pending or was never tried, in its next. A suppressed row shows the effect that it would have repeated, and a
-- member of a digest that digest. Version 0.1 kept no settings with an attempt, so today's stand in.
select m.effect_key, m.event_id, m.type, m.happened_at, m.payload, m.metadata, m.data, m.message, m.members,
       case when a.template_kept then a.template else m.template end as template, v.kind,
       signalbox.settings_of_send(v.id, case when a.token is not null then a.body_version_id
                                             when f.unclear_since is not null then f.body_version_id end) as settings
from signalbox.effect_ledger asked
left join signalbox.effect_ledger original on original.effect_key = asked.original_key
join signalbox.effect_ledger f on f.id = coalesce(original.digest_id, original.id, asked.digest_id, asked.id)
join signalbox.effect_contents m on m.id = f.id
left join lateral (
    select * from signalbox.effect_attempts
    where effect_id = f.id and (token = $2 or $2::bigint is null and f.status <> 'pending') order by token desc, late limit 1) a on true
join signalbox.channel_versions v on v.id = coalesce(a.version_id, (select version_id from signalbox.channels where id = f.channel_id))
where asked.effect_key = $1
