-- The definitions of :revision, and those that it replaced.
select document::text as after,
       (select document::text from signalbox.definition_revisions where revision < r.revision order by revision desc limit 1) as before
from signalbox.definition_revisions r where revision = :revision::integer
