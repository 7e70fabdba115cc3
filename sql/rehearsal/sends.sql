-- The requests that have reached the channel $1, in order. One whose connection was refused has not.
select a.started_at, a.code, m.*
from signalbox.effect_attempts a join signalbox.effect_contents m on m.id = a.effect_id
where m.channel_id = signalbox.channel_id($1) and (a.code is not null or a.outcome in ('delivered', 'unclear'))
order by a.started_at, a.token, a.effect_id
